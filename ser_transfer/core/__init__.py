"""What every stage shares: errors, settings, devices, storage and progress."""

# Once it has freed a block this large, glibc reuses the memory of smaller arrays. Mapping each
# afresh doubles the time of code that makes many. The block's pages are never touched.
bytes(30 << 20)
