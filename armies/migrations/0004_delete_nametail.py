from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("armies", "0003_move_rate_windows")]
    operations = [migrations.DeleteModel("NameTail")]
