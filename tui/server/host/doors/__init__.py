"""What the SSH and browser doors share: whom they admit, and each visitor's screen."""
