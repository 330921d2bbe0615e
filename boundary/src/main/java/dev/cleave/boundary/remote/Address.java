package dev.cleave.boundary.remote;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A TCP address as users write it: {@code HOST:PORT}, or a bare port for this machine alone. */
public final class Address {
  private static final Pattern FORM = Pattern.compile("(?:(\\[[\\w:.%]+]|[\\w.-]+):)?(\\d{1,5})");

  private Address() {}

  public static InetSocketAddress parse(String text) throws IOException {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > Character.MAX_VALUE) {
      throw new IOException(
          "\"" + text + "\" is no address. Write HOST:PORT, as in 10.0.0.5:7443.");
    }
    String host = Objects.requireNonNullElse(parts.group(1), "127.0.0.1");
    InetSocketAddress address = new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
    if (address.isUnresolved()) {
      throw new IOException("The host " + host + " is not known. Check its spelling.");
    }
    return address;
  }

  public static String format(InetSocketAddress address) {
    String host = address.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }
}
