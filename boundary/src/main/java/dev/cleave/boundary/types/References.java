package dev.cleave.boundary.types;

import dev.cleave.boundary.handle.Origin;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Leaf;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.codec.WireType;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.handle.Imports;
import java.io.Reader;
import java.io.Writer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Objects that stay on their side, and cross as handles. The first argument names that side. For a
 * live object, the second names the type that its proxy stands for.
 */
public final class References {
  /** The field in which a proxy keeps its handle. */
  public static final String HANDLE_FIELD = "cleave$handle";

  /** The field in which it keeps the endpoint that the handle came from. */
  public static final String CONNECTION_FIELD = "cleave$connection";

  private References() {}

  public static Codec of(WireType type) throws ReflectiveOperationException {
    return type.isOwnedHere() ? new Owned(type) : new Proxied(type);
  }

  /** Makes a proxy that is under construction stand for a handle. */
  public static void bind(TypeTable table, Object proxy, long handle, int entry) {
    ((Proxied) requireNonNull(table.named(proxy.getClass().getName())).codec())
        .setHandle(proxy, handle);
    table.imports().bind(handle, proxy, entry);
  }

  /** Forgets a proxy. The list is empty if the object is not one of this connection's. */
  public static List<Imports.Release> take(TypeTable table, Object proxy) {
    // An object that was only ever constructed and called is in no profile, so no codec knows it.
    try {
      MethodHandles.Lookup lookup = Members.lookupIn(proxy.getClass());
      return table
          .imports()
          .take(
              (long) lookup.findVarHandle(proxy.getClass(), HANDLE_FIELD, long.class).get(proxy),
              proxy);
    } catch (ReflectiveOperationException | IllegalArgumentException notAProxy) {
      return List.of();
    }
  }

  private static final class Owned extends Leaf {
    private final Exports exports;
    private final int kind;
    private final @Nullable Class<?> exactly;
    private final boolean onHost;

    Owned(WireType type) {
      exports = type.table().exports();
      kind = type.isLive() ? type.index() : Exports.BY_CLASS;
      exactly = type.isLive() ? null : type.javaClass();
      onHost = type.table().side() == Side.HOST;
    }

    @Override
    public void write(Object value, Message out) {
      out.writeLong(exports.export(value, kind));
    }

    @Override
    public void retract(Object value) {
      exports.release(exports.export(value, kind), 2);
    }

    @Override
    public Object read(Message in) {
      Object value = exports.get(in.readLong(), kind);
      if (exactly != null && (onHost ? !exactly.isInstance(value) : value.getClass() != exactly)) {
        throw new Refusal("the handle does not name a " + exactly.getName());
      }
      return value;
    }
  }

  private static final class Proxied extends Leaf {
    private final Imports imports;
    private final Class<?> proxy;
    private final MethodHandle allocate;
    private final MethodHandle getHandle;
    private final MethodHandle setHandle;
    private final MethodHandle getConnection;
    private final MethodHandle setConnection;
    private final Object connection;

    Proxied(WireType type) throws ReflectiveOperationException {
      imports = type.table().imports();
      proxy = type.javaClass();
      MethodHandles.Lookup lookup = Members.lookupIn(proxy);
      // A reader or writer needs its lock. Any other constructor would be the application's.
      boolean construct =
          type.isLive()
              && (Reader.class.isAssignableFrom(proxy) || Writer.class.isAssignableFrom(proxy));
      allocate =
          erased(
              construct
                  ? lookup.findConstructor(proxy, MethodType.methodType(void.class))
                  : Members.allocator(proxy));
      getHandle = erased(lookup.findGetter(proxy, HANDLE_FIELD, long.class));
      setHandle = erased(lookup.findSetter(proxy, HANDLE_FIELD, long.class));
      getConnection = erased(lookup.findGetter(proxy, CONNECTION_FIELD, Object.class));
      setConnection = erased(lookup.findSetter(proxy, CONNECTION_FIELD, Object.class));
      connection = type.table().connection();
    }

    private static MethodHandle erased(MethodHandle handle) {
      return handle.asType(handle.type().erase());
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void write(Object value, Message out) {
      try {
        Object from = (Object) getConnection.invokeExact(value);
        out.writeLong(
            from == null || from == connection
                ? (long) getHandle.invokeExact(value)
                : ((Origin) connection).handleOf(from));
      } catch (Throwable e) {
        throw Members.unchecked(e);
      }
    }

    @Override
    public Object read(Message in) {
      long handle = in.readLong();
      Object known = imports.find(handle);
      if (known == null) {
        known = imports.adopt(handle, make(handle), in.entry());
      }
      if (known.getClass() != proxy) {
        throw new Refusal("the handle does not name a " + proxy.getName());
      }
      return known;
    }

    private Object make(long handle) {
      try {
        Object fresh = (Object) allocate.invokeExact();
        setHandle(fresh, handle);
        return fresh;
      } catch (Throwable e) {
        throw Members.unchecked(e);
      }
    }

    void setHandle(Object target, long handle) {
      try {
        setHandle.invokeExact(target, handle);
        setConnection.invokeExact(target, connection);
      } catch (Throwable e) {
        throw Members.unchecked(e);
      }
    }
  }
}
