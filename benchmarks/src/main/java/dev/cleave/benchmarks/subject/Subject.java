package dev.cleave.benchmarks.subject;

import dev.cleave.Enclave;
import dev.cleave.Entry;
import dev.cleave.Trusted;
import java.util.List;

/** Does as little as it can, so that the call is what is measured. */
@Trusted
@Entry
public final class Subject {
  public int add(int a, int b) {
    return a + b;
  }

  public Order echo(Order order) {
    return order;
  }

  public List<Order> echoAll(List<Order> orders) {
    return orders;
  }

  public int length(byte[] bytes) {
    return bytes.length;
  }

  public boolean isInside() {
    return Enclave.isInside();
  }
}
