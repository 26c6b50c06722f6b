"""The screens that open over the battlefield."""
