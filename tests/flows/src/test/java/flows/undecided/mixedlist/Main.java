package flows.undecided.mixedlist;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** A row holds public and secret cells, and the host asks for a public one. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Table().cell(0));
  }
}

@Trusted
final class Table {
  @Secret private final String card = Outside.text();

  String cell(int column) {
    List<String> row = new ArrayList<>();
    row.add("Ada");
    row.add(card);
    return row.get(column);
  }
}
