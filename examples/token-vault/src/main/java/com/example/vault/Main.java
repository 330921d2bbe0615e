package com.example.vault;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.security.GeneralSecurityException;
import java.util.List;

/** Ordinary code that uses the vault as an ordinary object. */
public final class Main {
  private Main() {}

  /** With {@code --wait}, stays alive at the end so that its heap can be dumped. */
  public static void main(String[] args) throws GeneralSecurityException, IOException {
    Vault vault = new Vault();
    Token token = vault.issue("guest");
    System.out.println("Issued a token for " + token.user() + ".");
    System.out.println("That token is accepted: " + vault.accepts(token));
    System.out.println(
        "Renamed to admin, it is accepted: " + vault.accepts(new Token("admin", token.tag())));
    if (List.of(args).contains("--wait")) {
      System.out.println("Waiting for input to end.");
      try {
        System.in.transferTo(OutputStream.nullOutputStream());
      } finally {
        Reference.reachabilityFence(vault);
      }
    }
  }
}
