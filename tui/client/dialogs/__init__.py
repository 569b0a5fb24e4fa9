"""The modal screens that open over them."""
