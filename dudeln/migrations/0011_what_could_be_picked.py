from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dudeln", "0010_round_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="offered",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="truth_was_withheld",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
