"""What a server and a device both hand to tables: real clocks, and slow work that waits in queues for a worker."""
