package com.example.vault;

/** A user's name, and the proof that the vault issued it. It crosses as a copy. */
public record Token(String user, String tag) {}
