package libraries.sqlite;

import dev.cleave.Trusted;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.Function;

/**
 * SQLite brings its own native library, which calls back, and there is no folder to unpack it to.
 */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(
        Inside.query("select group_concat(mask(column1)) from (values ('4111'), ('5500'))"));
    System.out.println(Inside.query("select * from absent"));
  }
}

final class Mask extends Function {
  @Override
  protected void xFunc() throws SQLException {
    result("**" + value_text(0).substring(2));
  }
}

@Trusted
final class Inside {
  static String query(String sql) {
    try (Connection database = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      Function.create(database, "mask", new Mask());
      try (Statement statement = database.createStatement();
          ResultSet rows = statement.executeQuery(sql)) {
        return rows.next() ? rows.getString(1) : "no rows";
      }
    } catch (SQLException e) {
      return e.getErrorCode() + " " + e.getMessage();
    }
  }
}
