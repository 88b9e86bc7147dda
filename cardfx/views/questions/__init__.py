"""A view's side of questions: `ask`, and the strip with the prompt and the buttons."""
