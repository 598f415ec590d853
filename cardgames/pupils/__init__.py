"""Who a pupil is: their names, and the class lists that have them."""
