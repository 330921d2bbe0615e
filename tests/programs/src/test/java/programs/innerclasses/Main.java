package programs.innerclasses;

import dev.cleave.Trusted;
import java.util.List;

/** Inner, local, anonymous and private nested classes of a trusted class stay inside with it. */
public final class Main {
  public static void main(String[] args) {
    Meter meter = new Meter();
    List<Dial> dials =
        List.of(meter.new Forward(), meter.scaled(10), meter.backward(), meter.detached());
    for (int round = 1; round <= 2; round++) {
      for (Dial dial : dials) {
        System.out.println(dial.turn(round) + " with the meter at " + meter.reading());
      }
    }
    System.out.println(meter.turnAll(dials));
    System.out.println(dials.get(3).turn(0));
  }
}

interface Dial {
  int turn(int steps);
}

@Trusted
final class Meter {
  private int reading;

  final class Forward implements Dial {
    @Override
    public int turn(int steps) {
      reading += steps;
      return reading;
    }
  }

  private static final class Detached implements Dial {
    private int own = 1000;

    @Override
    public int turn(int steps) {
      own += steps;
      return own;
    }
  }

  Dial scaled(int factor) {
    return new Dial() {
      @Override
      public int turn(int steps) {
        reading += factor * steps;
        return reading;
      }
    };
  }

  Dial backward() {
    final class Backward implements Dial {
      @Override
      public int turn(int steps) {
        reading -= steps;
        return reading;
      }
    }
    return new Backward();
  }

  Dial detached() {
    return new Detached();
  }

  List<Integer> turnAll(List<Dial> dials) {
    return dials.stream().map(dial -> dial.turn(100)).toList();
  }

  int reading() {
    return reading;
  }
}
