from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from armies.models import UnitPicture


@require_safe
@cache_control(public=True, immutable=True, max_age=int(timedelta(days=365).total_seconds()))
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    if not (found := UnitPicture.objects.filter(digest=digest).first()):
        raise Http404
    return HttpResponse(bytes(found.png), content_type="image/png")
