"""Web push and a table's chat. They only read what moves leave behind, and no clock heeds them."""
