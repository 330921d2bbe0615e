package com.example.custody.app;

/** The host. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.out.println(Notary.status());
  }
}
