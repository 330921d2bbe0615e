package shop;

public final class Main {
  public static void main(String[] args) {
    System.out.println(new Pin().check(-1) + " " + String.join("|", args));
  }
}
