"""Tables and figures of Deng (2016)."""
