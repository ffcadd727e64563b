"""What every stage shares: errors, settings, devices, storage and progress."""
