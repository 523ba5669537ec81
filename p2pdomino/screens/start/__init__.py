"""The screens on the way to a table. Their answers are data, which `faces.app.App` acts on."""
