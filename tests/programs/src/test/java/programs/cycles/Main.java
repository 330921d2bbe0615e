package programs.cycles;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shared references and cycles survive within a call, even through final fields and hashes. */
@SuppressWarnings("ReferenceEquality") // Identity is the claim.
public final class Main {
  public static void main(String[] args) {
    Courier courier = new Courier();
    int[] shared = {1};
    System.out.println(courier.same(shared, shared) + " " + courier.same(shared, new int[] {1}));
    Object[] loop = {shared, shared, null};
    loop[2] = loop;
    Object[] array = courier.echo(loop);
    System.out.println("array " + (array[0] == array[1]) + " " + (array[2] == array));

    Twin twin = courier.echo(new Twin());
    System.out.println("final " + (twin.other.other == twin) + " " + (twin.other == twin));

    Folder root = new Folder("root", new ArrayList<>());
    root.children().add(new Folder("child", List.of(root)));
    root.children().add(root);
    Folder folder = courier.echo(root);
    Folder child = folder.children().get(0);
    System.out.println(child.name() + " " + (child.children().get(0) == folder));
    List<Folder> children = courier.echo(root.children());
    System.out.println(children.get(1).name() + " " + (children.get(1).children() == children));

    Town oslo = new Town("Oslo");
    Town bergen = new Town("Bergen");
    oslo.link(bergen, 463);
    bergen.link(oslo, 464);
    oslo.link(oslo, 0);
    System.out.println("inside " + courier.survey(oslo));
    System.out.println("back " + courier.echo(oslo).survey());
  }
}

final class Twin {
  final Twin other;

  Twin() {
    other = new Twin(this);
  }

  private Twin(Twin other) {
    this.other = other;
  }
}

record Folder(String name, List<Folder> children) {}

final class Town {
  // The hash tables precede the name that their keys are hashed by.
  private final Set<Town> neighbours = new HashSet<>();
  private final Map<Town, Integer> distances = new HashMap<>();
  private final String name;

  Town(String name) {
    this.name = name;
  }

  void link(Town town, int distance) {
    neighbours.add(town);
    distances.put(town, distance);
  }

  List<String> survey() {
    return neighbours.stream()
        .map(
            town ->
                town.name + " " + town.neighbours.contains(this) + " " + town.distances.get(this))
        .toList();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Town town && name.equals(town.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}

@Trusted
final class Courier {
  <T> T echo(T value) {
    return value;
  }

  @SuppressWarnings("ReferenceEquality") // Identity is the point.
  boolean same(Object left, Object right) {
    return left == right;
  }

  List<String> survey(Town town) {
    return town.survey();
  }
}
