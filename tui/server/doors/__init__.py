"""What both doors share: whom they admit, and the screen that each visitor gets."""
