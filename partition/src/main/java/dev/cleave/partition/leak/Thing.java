package dev.cleave.partition.leak;

import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The objects that one instruction makes in one context. Immutable values are not things. */
final class Thing {
  /** The slot for an array's or a collection's elements, and all else that the JDK keeps inside. */
  static final String ELEMENTS = "*";

  /** For a map's keys, a function's inputs, or a future's failure. */
  static final String KEYS = "^";

  /** What more there is to know of it. */
  sealed interface Kind {}

  /** Of exactly its class, whose code is followed. */
  record Instance(JavaClass type) implements Kind {}

  record Array() implements Kind {}

  /** One of the JDK's. Unless it is {@code exact}, it may be of any subtype. */
  record Opaque(boolean exact) implements Kind {}

  /**
   * Made by reflection, so of whichever class it is cast to. If it is {@code filled}, as by a
   * parser, its fields are too.
   */
  record Wild(boolean filled) implements Kind {}

  record Lambda(String method, Use target, List<Cell> captured, boolean hasMarkers)
      implements Kind {}

  /** The proxy of a live object on the host. */
  record Hosted(Facet facet) implements Kind {}

  /** What is written to it leaves the enclave. */
  record Outlet(Way way) implements Kind {}

  /** A reflected member, as far as constants name it. */
  record Member(@Nullable JavaClass owner, @Nullable String name) implements Kind {}

  final String type;
  final Kind kind;
  final @Nullable Site site;

  /** If it is what {@code declassify} returned, the same objects with their secrets. */
  final @Nullable Thing original;

  final Map<String, Cell> slots = LinkedHashMap.newLinkedHashMap(1);
  final List<BiConsumer<String, Cell>> watchers = new ArrayList<>(0);

  /** The things that it writes through to, as a buffered stream does. */
  final Cell behind = new Cell();

  /** What its own code throws when the JDK calls it. */
  final Cell failures = new Cell();

  Thing(String type, Kind kind, @Nullable Site site, @Nullable Thing original) {
    this.type = type;
    this.kind = kind;
    this.site = site;
    this.original = original;
  }

  /** Whether the JDK, in using it, runs code of the program or of the host. */
  boolean mayHaveCode() {
    return kind instanceof Instance || kind instanceof Lambda;
  }
}
