"""Tables for many devices. `table_server` hands `tables/` a database and workers, and `http/` leads requests to it."""
