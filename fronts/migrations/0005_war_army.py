from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("fronts", "0004_rematches_and_strikes")]
    operations = [
        migrations.RenameModel("WarHost", "WarArmy"),
        migrations.RenameField("war", "host", "army"),
        migrations.RenameField("tournament", "host", "army"),
        migrations.RenameField("queensmix", "host", "army"),
    ]
