from django.contrib.admin.apps import AdminConfig


class PanelConfig(AdminConfig):
    default_site = "heroes_site.panel.site.Panel"
