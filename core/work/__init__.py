"""What keeps background work going: wake-ups, leases, sweeps and heartbeats."""
