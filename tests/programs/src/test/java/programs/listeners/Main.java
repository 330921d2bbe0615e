package programs.listeners;

import dev.cleave.Trusted;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Listeners keep their state and identity, so they can be added, fired and removed. */
public final class Main {
  public static void main(String[] args) {
    Sensor sensor = new Sensor();
    Total total = new Total();
    Listener printer = value -> System.out.println("read " + value);
    sensor.add(total);
    sensor.add(printer);
    sensor.add(
        new Listener() {
          @Override
          public void changed(int value) {
            System.out.println("once " + value + " " + sensor.remove(this));
          }
        });
    sensor.fire(3);
    sensor.fire(4);
    System.out.println(sensor.remove(printer) + " " + sensor.remove(printer));
    System.out.println(sensor.remove(new Total()) + " " + ((Total) sensor.first()).sum);
    sensor.input().changed(5);
    sensor.add(printer);
    sensor.restart(
        new Adapter() {
          @Override
          void stopped(String names) {
            System.out.println("stopped " + names + " at " + total.sum);
          }
        });
  }
}

interface Listener {
  void changed(int value);

  default String name() {
    return "unnamed";
  }
}

abstract class Adapter {
  void started() {
    System.out.println("started");
  }

  void stopped(String names) {}
}

final class Total implements Listener {
  int sum;

  @Override
  public void changed(int value) {
    sum += value;
  }

  @Override
  public String name() {
    return "total " + sum;
  }
}

@Trusted
final class Sensor {
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();

  void add(Listener listener) {
    listeners.add(listener);
  }

  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  boolean remove(Listener listener) {
    return listeners.removeIf(other -> other == listener);
  }

  Listener first() {
    return listeners.get(0);
  }

  Listener input() {
    return this::fire;
  }

  void fire(int value) {
    listeners.forEach(listener -> listener.changed(value));
  }

  void restart(Adapter adapter) {
    adapter.stopped(listeners.stream().map(Listener::name).toList().toString());
    adapter.started();
  }
}
