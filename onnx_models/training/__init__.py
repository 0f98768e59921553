"""Training and export scripts. The app never imports them."""
