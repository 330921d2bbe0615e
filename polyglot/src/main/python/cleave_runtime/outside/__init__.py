"""What only the host or a trace needs. The enclave's image leaves it out."""
