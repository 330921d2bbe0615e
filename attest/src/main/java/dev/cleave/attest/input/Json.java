package dev.cleave.attest.input;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON object whose members are fetched by type. One that is absent or wrong is refused. */
public final class Json {
  private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();
  private static final Pattern PLACE = Pattern.compile("at line \\d+ column \\d+");
  private static final String FIX = "Get it again, and keep it as it was served.";

  private final String what;
  private final JsonObject object;

  private Json(String what, JsonObject object) {
    this.what = what;
    this.object = object;
  }

  /** {@code what} names the document in messages, as in "the TCB info". */
  public static Json parse(String what, String text) throws Refusal {
    try {
      if (GSON.fromJson(text, JsonElement.class) instanceof JsonObject object) {
        return new Json(what, object);
      }
    } catch (JsonParseException e) {
      Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
      throw new Refusal(
          what + " is truncated or not valid JSON" + (place.find() ? " " + place.group() : ""),
          FIX);
    }
    throw new Refusal(what + " is not a JSON object", FIX);
  }

  public boolean has(String name) {
    return object.has(name) && !object.get(name).isJsonNull();
  }

  public String text(String name) throws Refusal {
    if (object.get(name) instanceof JsonPrimitive value && value.isString()) {
      return value.getAsString();
    }
    throw wrong(name, "a string");
  }

  public int number(String name) throws Refusal {
    if (object.get(name) instanceof JsonPrimitive value
        && value.isNumber()
        && value.getAsString().matches("[0-9]{1,9}")) {
      return value.getAsInt();
    }
    throw wrong(name, "a whole number");
  }

  public Bytes hex(String name) throws Refusal {
    try {
      return Bytes.ofHex(text(name));
    } catch (IllegalArgumentException e) {
      throw wrong(name, "pairs of hex digits");
    }
  }

  public Bytes hex(String name, int length) throws Refusal {
    Bytes bytes = hex(name);
    if (bytes.length() != length) {
      throw wrong(name, 2 * length + " hex digits");
    }
    return bytes;
  }

  public Instant instant(String name) throws Refusal {
    try {
      return Instant.parse(text(name));
    } catch (DateTimeParseException e) {
      throw wrong(name, "a time such as 2025-06-19T10:56:11Z");
    }
  }

  public Json object(String name) throws Refusal {
    if (object.get(name) instanceof JsonObject member) {
      return new Json(what, member);
    }
    throw wrong(name, "an object");
  }

  public List<Json> objects(String name) throws Refusal {
    List<Json> objects = new ArrayList<>();
    for (JsonElement element : array(name)) {
      if (!(element instanceof JsonObject member)) {
        throw wrong(name, "a list of objects");
      }
      objects.add(new Json(what, member));
    }
    return objects;
  }

  public List<String> texts(String name) throws Refusal {
    List<String> texts = new ArrayList<>();
    for (JsonElement element : array(name)) {
      if (!(element instanceof JsonPrimitive value && value.isString())) {
        throw wrong(name, "a list of strings");
      }
      texts.add(value.getAsString());
    }
    return texts;
  }

  public Refusal wrong(String name, String wanted) {
    return new Refusal(what + " needs \"" + name + "\" to be " + wanted, FIX);
  }

  private JsonArray array(String name) throws Refusal {
    if (object.get(name) instanceof JsonArray array) {
      return array;
    }
    throw wrong(name, "a list");
  }
}
