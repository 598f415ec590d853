"""Any notebook: reading it, running it, what its cells need of each other, and whether its outputs still hold."""

WIDGET = "cardgames_widget"  # In an output's metadata: the widget's `kind`, and what else a page must know of it.
FIRST_PICTURE = "first_picture"  # Within that, for a slider; and then a variable in the kernel.
