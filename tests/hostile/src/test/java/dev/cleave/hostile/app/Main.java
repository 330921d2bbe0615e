package dev.cleave.hostile.app;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The honest host. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Rejected {
    List<String> names = new ArrayList<>(List.of("a"));
    // Made by the JDK, where the build cannot follow it, so that every codec is open to the tests.
    List<Object> anything = Stream.empty().collect(Collectors.toCollection(ArrayList::new));
    anything.add(new Gadget(1));
    anything.add("b");
    Map<String, Range> ranges = args.length > 0 ? new HashMap<>() : new TreeMap<>();
    ranges.put("c", new Range(1, 2));
    Listener listener =
        new Listener() {
          @Override
          public int count() {
            return 1;
          }

          @Override
          public Token token() {
            return new Token("d");
          }
        };
    Ledger ledger = new Ledger();
    System.out.println(new Vault().ping() + ledger.balance() + Vault.audit(ledger));
    System.out.println(Vault.names(names) + Vault.both(anything, names) + Vault.ranges(ranges));
    System.out.println(Vault.redeem(new Token("e")) + Vault.width(new Range(1, 2)));
    System.out.println(Vault.length(new byte[1]) + Vault.echo(graph()).label);
    System.out.println(Vault.poll(listener) + Vault.fetch(listener) + Vault.greeter().get());
    Vault.append(names);
    Vault.rethrow(new Rejected("f", 1));
  }

  private static Vertex graph() {
    Vertex vertex = new Vertex();
    vertex.label = "g";
    vertex.bytes = new byte[1];
    vertex.numbers = new int[1];
    vertex.range = new Range(1, 2);
    vertex.next = vertex;
    vertex.peers = new Vertex[] {vertex};
    vertex.children = new ArrayList<>(List.of(vertex));
    vertex.named = new LinkedHashMap<>(Map.of("h", vertex));
    return vertex;
  }
}
