package programs.selfregistering;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.ArrayList;
import java.util.List;

/**
 * A constructor that hands {@code this} across the wall hands over the object that it is making.
 */
public final class Main {
  public static void main(String[] args) {
    Meter gas = new Meter("gas");
    Meter water = new Meter("water");
    System.out.println(Registry.has(gas) + " " + Registry.has(water) + " " + Registry.size());
    gas.retire();
    System.out.println(Registry.has(gas) + " " + Registry.has(water) + " " + Registry.size());
    try {
      System.out.println(new Meter("").name());
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage() + " " + Registry.size());
    }
    System.out.println(Meter.display());
  }
}

abstract class Device {
  Device() {
    Registry.add(this);
  }

  abstract String name();
}

@SuppressWarnings("ReferenceEquality")
@Trusted
class Meter extends Device {
  private static final Meter SPARE = new Meter("spare");
  private static Display shown;
  private final String name;

  Meter(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("no name");
    }
    this.name = name;
  }

  @Override
  String name() {
    return name;
  }

  void retire() {
    Registry.remove(this);
  }

  static void show(Display display) {
    shown = display;
  }

  static String display() {
    return SPARE.name + " " + (new Display() == shown);
  }
}

@Untrusted
class Display {
  Display() {
    Meter.show(this);
  }
}

@SuppressWarnings("ReferenceEquality")
@Untrusted
final class Registry {
  private static final List<Device> DEVICES = new ArrayList<>();

  static void add(Device device) {
    System.out.println("added " + device.name());
    DEVICES.add(device);
  }

  static void remove(Device device) {
    DEVICES.removeIf(known -> known == device);
  }

  static boolean has(Device device) {
    return DEVICES.stream().anyMatch(known -> known == device);
  }

  static int size() {
    return DEVICES.size();
  }
}
