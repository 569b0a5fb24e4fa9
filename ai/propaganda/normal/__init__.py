"""The Normal bot: rules of thumb, in plain Python."""
