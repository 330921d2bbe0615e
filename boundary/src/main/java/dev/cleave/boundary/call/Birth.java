package dev.cleave.boundary.call;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.types.References;
import org.jspecify.annotations.Nullable;

/**
 * A constructor call whose object may cross before the call returns. The callee announces its
 * handle as soon as the object exists, and the caller binds the proxy that it is constructing.
 */
final class Birth {
  /** For the caller: the proxy that has no handle yet. */
  private @Nullable Object proxy;

  /** For the callee: the class of the object to announce. */
  private @Nullable Class<?> expected;

  private @Nullable Object announced;
  private int entry;

  void await(Object unbound, int constructor) {
    entry = constructor;
    proxy = unbound;
  }

  /** Its initializer runs first, as that may make objects of the class too. */
  void expect(Class<?> type) throws ClassNotFoundException {
    expected = Class.forName(type.getName(), true, type.getClassLoader());
  }

  void forget() {
    proxy = null;
    expected = null;
    announced = null;
  }

  /**
   * Only the first object of the class can be told from others, and {@code this(new Same())} is
   * first.
   */
  @SuppressWarnings("ReferenceEquality")
  void requireAnnounced(Object created) {
    if (announced != null && announced != created) {
      throw new Refusal(
          "the constructor makes another "
              + created.getClass().getName()
              + " before it calls super or this; make that in a static factory method");
    }
  }

  void announce(Endpoint endpoint, Object made) {
    if (made.getClass() == expected) {
      expected = null;
      announced = made;
      Call call = endpoint.begin(Service.BORN);
      call.writeCreated(made);
      call.invoke();
      call.end();
    }
  }

  void serve(TypeTable types, Call call) {
    Object unbound = proxy;
    proxy = null;
    if (unbound == null) {
      throw new Refusal("no object is under construction");
    }
    References.bind(types, unbound, call.in().readLong(), entry);
    call.accept();
  }
}
