"""A call to a trivial upstream, through qbash and through its peers."""
