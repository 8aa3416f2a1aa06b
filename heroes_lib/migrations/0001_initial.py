from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel(
            name="RateWindow",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("ends_at", models.DateTimeField()),
                ("requests", models.PositiveIntegerField(default=0)),
            ],
        ),
    ]
