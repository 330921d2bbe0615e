package com.example.custody.client;

import dev.cleave.attest.KeyFiles;
import dev.cleave.attest.Policy;
import dev.cleave.client.AttestedChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;

/** Takes the notary's address, a policy, a client's key, a document and a file to write. */
public final class Sign {
  /** The remote entries that this client uses. */
  interface Notary {
    byte[] sign(byte[] document);
  }

  private Sign() {}

  public static void main(String[] args) throws IOException {
    Policy policy = Policy.read(Path.of(args[1]));
    KeyPair key = KeyFiles.readPair(Path.of(args[2]));
    try (AttestedChannel channel = AttestedChannel.open(args[0], policy, key)) {
      Notary notary = channel.entries(Notary.class, "com.example.custody.app.Notary");
      Files.write(Path.of(args[4]), notary.sign(Files.readAllBytes(Path.of(args[3]))));
    }
  }
}
