package programs.untrustedclasses;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;

/** An untrusted class has one home on the host, whichever side constructs it or calls it. */
public final class Main {
  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  public static void main(String[] args) {
    Clerk clerk = new Clerk();
    Disk first = new Disk("first");
    Disk second = clerk.copy(first);
    System.out.println(first.describe() + ", " + second.describe() + ", " + Disk.count());
    System.out.println(clerk.remembers(first) + " " + clerk.remembers(second));
    System.out.println(clerk.source() == first);
    System.out.println(clerk.tryWrite(first, "too much text"));
    try {
      clerk.write(second, "far too much text");
    } catch (DiskFullException e) {
      System.out.println("host caught " + e.getMessage() + " by " + e.excess);
    }
  }
}

class Device {
  private int uses;

  void use() {
    uses++;
  }

  String describe() {
    return "used " + uses;
  }
}

final class DiskFullException extends Exception {
  private static final long serialVersionUID = 1;
  final int excess;

  DiskFullException(String name, int excess) {
    super(name + " overflows");
    this.excess = excess;
  }
}

@Untrusted
final class Disk extends Device {
  private static int count;
  private final String name;

  Disk(String name) {
    this.name = name;
    count++;
  }

  static int count() {
    return count;
  }

  void write(String text) throws DiskFullException {
    if (text.length() > 8) {
      throw new DiskFullException(name, text.length() - 8);
    }
    use();
  }
}

@Trusted
final class Clerk {
  private Disk source;

  Disk copy(Disk disk) {
    source = disk;
    disk.use();
    Disk copy = new Disk("copy " + Disk.count());
    copy.use();
    copy.use();
    System.out.println("inside: " + copy.describe() + ", " + Disk.count());
    return copy;
  }

  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  boolean remembers(Disk disk) {
    return disk == source;
  }

  Disk source() {
    return source;
  }

  void write(Disk disk, String text) throws DiskFullException {
    disk.write(text);
  }

  String tryWrite(Disk disk, String text) {
    try {
      write(disk, text);
      return "written";
    } catch (DiskFullException e) {
      return "clerk caught " + e.getMessage() + " by " + e.excess;
    }
  }
}
