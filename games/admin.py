"""Django's admin, for the catalogue and the accounts. Games change only through revisions."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.catalogue import aliases, entries
from games.models import Collection, Event, Player, Source, User

admin.site.site_header = admin.site.site_title = "Trictrac"
admin.site.unregister(Group)


class CatalogueAdmin(admin.ModelAdmin[Any]):
    """Editors describe entries. Only the games' tags make them."""

    search_fields = ["name"]
    readonly_fields = ["name"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return entries.named(queryset, search_term, request.user), False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Player, Event)
class NamedAdmin(CatalogueAdmin):
    list_display = ["name", "alias_of"]
    actions = ["merge", "part"]

    @admin.action(description=_("Merge these names into the first one"))
    def merge(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        first, *others = queryset.order_by("pk")
        for other in others:
            if other.pk != first.alias_of_id:
                aliases.merge(other, first)

    @admin.action(description=_("Separate these names"))
    def part(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for alias in queryset:
            aliases.part(alias)


@admin.register(Source)
class SourceAdmin(NamedAdmin):
    list_display = ["name", "author", "title", "year", "alias_of"]


@admin.register(Collection)
class CollectionAdmin(CatalogueAdmin):
    list_display = ["name", "owner"]
    readonly_fields = ["owner"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ["username", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    fieldsets = [(None, {"fields": ["username", "password", "role", "is_active"]})]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """An owner is given another role first, which the last one cannot be."""
        return not (obj and obj.is_superuser) and super().has_delete_permission(request, obj)
