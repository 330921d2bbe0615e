package programs.interrupts;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** A thread has one interrupt status, which follows it through calls in both directions. */
public final class Main {
  public static void main(String[] args) throws InterruptedException {
    Room room = new Room();
    Thread.currentThread().interrupt();
    System.out.println("seen: " + room.peek() + ", still set: " + Thread.interrupted());
    Thread.currentThread().interrupt();
    System.out.println(room.block(() -> {}) + ", still set: " + Thread.interrupted());
    room.raise();
    System.out.println("left by callee: " + Thread.interrupted() + ", then " + room.peek());

    Semaphore arrived = new Semaphore(0);
    Thread waiter =
        new Thread(
            () ->
                System.out.println(
                    room.block(arrived::release) + ", still set: " + Thread.interrupted()));
    waiter.start();
    arrived.acquire();
    waiter.interrupt();
    waiter.join();

    room.callOut();
    System.out.println("at the end: " + Thread.interrupted());
  }
}

@Untrusted
final class Porch {
  static boolean peek() {
    return Thread.currentThread().isInterrupted();
  }

  static void raise() {
    Thread.currentThread().interrupt();
  }

  static String block(Runnable arrival) {
    arrival.run();
    try {
      new CountDownLatch(1).await();
      return "released";
    } catch (InterruptedException e) {
      return "interrupted on the porch";
    }
  }
}

@Trusted
final class Room {
  boolean peek() {
    return Thread.currentThread().isInterrupted();
  }

  void raise() {
    Thread.currentThread().interrupt();
  }

  String block(Runnable arrival) {
    arrival.run();
    try {
      new CountDownLatch(1).await();
      return "released";
    } catch (InterruptedException e) {
      return "interrupted in the room";
    }
  }

  void callOut() throws InterruptedException {
    raise();
    System.out.println("seen: " + Porch.peek() + ", still set: " + Thread.interrupted());
    Porch.raise();
    System.out.println("left by callee: " + Thread.interrupted() + ", then " + Porch.peek());

    Semaphore arrived = new Semaphore(0);
    Thread waiter =
        new Thread(
            () ->
                System.out.println(
                    Porch.block(arrived::release) + ", still set: " + Thread.interrupted()));
    waiter.start();
    arrived.acquire();
    waiter.interrupt();
    waiter.join();
  }
}
