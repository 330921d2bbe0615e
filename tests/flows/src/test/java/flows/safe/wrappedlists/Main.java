package flows.safe.wrappedlists;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** Two objects of a class each own a list, and only one gets the secret. */
public final class Main {
  public static void main(String[] args) {
    Office office = new Office();
    office.work();
    System.out.println(office.notices());
  }
}

final class Notebook {
  private final List<String> lines = new ArrayList<>();

  void write(String line) {
    lines.add(line);
  }

  List<String> read() {
    return List.copyOf(lines);
  }
}

@Trusted
final class Office {
  @Secret private final String combination = Outside.text();
  private final Notebook diary = new Notebook();
  private final Notebook board = new Notebook();

  void work() {
    diary.write(combination);
    board.write("the combination has changed");
  }

  List<String> notices() {
    return board.read();
  }
}
