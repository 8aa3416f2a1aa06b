from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from march.display.fights import fights_of, show_fight
from march.views.access import own_run, while_switched_on


@require_safe
@while_switched_on
def fight(request: HttpRequest, token: str, number: int) -> HttpResponse:
    run = own_run(request, token)
    fights = fights_of(run.history)
    if not 1 <= number <= len(fights):
        raise Http404
    context = {"run": run, "number": number, "count": len(fights)}
    return render(request, "march/fight.html", context | show_fight(run.setup, fights[number - 1]))
