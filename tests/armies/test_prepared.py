from datetime import timedelta

from django.db.models import DateTimeField
from django.utils import timezone

from armies.models import Commander, UnitType
from heroes_lib.prepared import Param, Prepared


def fields(instance):
    return [getattr(instance, field.attname) for field in instance._meta.concrete_fields]


def test_instances_are_those_that_the_queryset_gives(commander):
    for model in (Commander, UnitType):
        prepared = Prepared(model.objects.order_by("pk").all).instances()

        assert list(map(fields, prepared)) == list(map(fields, model.objects.order_by("pk")))


def test_each_call_has_its_own_values_and_reads_afresh(commander):
    joined = Commander.objects.filter(date_joined__gt=Param("since", DateTimeField), pk=Param("id"))
    prepared = Prepared(lambda: joined.values_list("username", "date_joined"))
    earlier = commander.date_joined - timedelta(seconds=1)

    assert prepared.rows(since=timezone.now(), id=commander.pk) == []
    Commander.objects.filter(pk=commander.pk).update(username="Renamed")
    assert prepared.rows(since=earlier, id=commander.pk) == [("Renamed", commander.date_joined)]


def test_a_barred_player_is_signed_out_at_once(owner, commander):
    Commander.objects.filter(pk=commander.pk).update(is_active=False)

    assert owner.get("/armies/").status_code == 302
