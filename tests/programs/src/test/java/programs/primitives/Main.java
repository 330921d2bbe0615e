package programs.primitives;

import dev.cleave.Trusted;

/** Every primitive and its box crosses bit for bit, in both directions. */
public final class Main {
  public static void main(String[] args) {
    Mirror mirror = new Mirror();
    System.out.println(mirror.not(true) + " " + mirror.not(false));
    System.out.println(mirror.flip(Byte.MIN_VALUE) + " " + mirror.flip(Byte.MAX_VALUE));
    System.out.println(mirror.flip(Short.MIN_VALUE) + " " + mirror.flip(Short.MAX_VALUE));
    System.out.println((int) mirror.flip('\0') + " " + (int) mirror.flip(Character.MAX_VALUE));
    System.out.println(mirror.flip(Integer.MIN_VALUE) + " " + mirror.flip(Integer.MAX_VALUE));
    System.out.println(mirror.flip(Long.MIN_VALUE) + " " + mirror.flip(Long.MAX_VALUE));

    // Quiet NaNs with payloads, negative zero, the extremes and an infinity.
    for (int bits : new int[] {0x7fc01234, 0xffc00001, 0x80000000, 1, 0x7f7fffff, 0xff800000}) {
      float back = mirror.echo(Float.intBitsToFloat(bits));
      System.out.println(Integer.toHexString(Float.floatToRawIntBits(back)));
    }
    double nan = Double.longBitsToDouble(0x7ff8_0000_dead_beefL);
    for (double value : new double[] {nan, -0.0, Double.MIN_VALUE, -Double.MAX_VALUE}) {
      System.out.println(Long.toHexString(Double.doubleToRawLongBits(mirror.echo(value))));
    }
    System.out.println(mirror.mix((byte) -1, 1L << 40, 'x', -0.5, (short) -2, 1.5f, true, 7));

    Object[] boxes = {true, (byte) -128, (short) -129, 'c', 128, Long.MIN_VALUE, -0.0f, nan};
    for (Object box : boxes) {
      Object back = mirror.box(box);
      System.out.println(back.getClass().getName() + " " + back + " " + back.equals(box));
    }
    System.out.println(mirror.sum(Integer.MAX_VALUE, 1L));
  }
}

@Trusted
final class Mirror {
  boolean not(boolean value) {
    return !value;
  }

  byte flip(byte value) {
    return (byte) ~value;
  }

  short flip(short value) {
    return (short) ~value;
  }

  char flip(char value) {
    return (char) ~value;
  }

  int flip(int value) {
    return ~value;
  }

  long flip(long value) {
    return ~value;
  }

  float echo(float value) {
    return value;
  }

  double echo(double value) {
    return value;
  }

  String mix(byte b, long l, char c, double d, short s, float f, boolean z, int i) {
    return b + " " + l + " " + c + " " + d + " " + s + " " + f + " " + z + " " + i;
  }

  Object box(Object value) {
    return value;
  }

  Long sum(Integer left, Long right) {
    return left + right;
  }
}
