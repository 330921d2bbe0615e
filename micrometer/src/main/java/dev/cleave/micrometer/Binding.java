package dev.cleave.micrometer;

import static javax.management.MBeanServerDelegate.DELEGATE_NAME;

import dev.cleave.micrometer.internal.Boundary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerNotification;
import javax.management.Notification;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Keeps one registry's meters in step with the beans, as they come and go. */
final class Binding implements NotificationListener {
  private final MBeanServer server;
  private final MeterRegistry registry;
  private final Map<ObjectName, BoundaryMeters> shown = new HashMap<>();
  private boolean closed;

  private Binding(MBeanServer server, MeterRegistry registry) {
    this.server = server;
    this.registry = registry;
  }

  /** It listens before it looks, so that no bean falls between the two. */
  static Binding open(MBeanServer server, MeterRegistry registry) {
    Binding binding = new Binding(server, registry);
    try {
      server.addNotificationListener(DELEGATE_NAME, binding, null, null);
    } catch (JMException e) {
      throw new IllegalStateException("every MBean server has a delegate", e);
    }
    server.queryNames(Boundary.NAMES, null).forEach(binding::update);
    return binding;
  }

  @Override
  public void handleNotification(Notification notification, @Nullable Object handback) {
    if (notification instanceof MBeanServerNotification change
        && Boundary.NAMES.apply(change.getMBeanName())) {
      update(change.getMBeanName());
    }
  }

  private synchronized void update(ObjectName name) {
    if (!closed && server.isRegistered(name)) {
      shown.computeIfAbsent(name, bean -> new BoundaryMeters(new Boundary(server, bean), registry));
    } else {
      BoundaryMeters gone = shown.remove(name);
      if (gone != null) {
        gone.remove();
      }
    }
  }

  synchronized void close() {
    closed = true;
    shown.values().forEach(BoundaryMeters::remove);
    shown.clear();
    try {
      server.removeNotificationListener(DELEGATE_NAME, this);
    } catch (JMException e) {
      throw new IllegalStateException("the listener was added", e);
    }
  }
}
