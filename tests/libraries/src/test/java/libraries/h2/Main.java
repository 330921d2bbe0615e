package libraries.h2;

import dev.cleave.Trusted;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** An SQL database lives in memory, and reports a broken constraint. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run());
  }
}

@Trusted
final class Inside {
  static String run() throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:cards");
        Statement statement = database.createStatement()) {
      statement.execute("create table card(id int primary key, owner varchar(20), balance int)");
      try (PreparedStatement insert =
          database.prepareStatement("insert into card values (?, ?, ?)")) {
        for (int id = 0; id < 100; id++) {
          insert.setInt(1, id);
          insert.setString(2, "owner" + id % 3);
          insert.setInt(3, id * 7);
          insert.executeUpdate();
        }
      }
      StringBuilder text = new StringBuilder();
      try (ResultSet rows =
          statement.executeQuery(
              "select upper(owner), sum(balance) from card group by owner order by 1")) {
        while (rows.next()) {
          text.append(rows.getString(1)).append('=').append(rows.getLong(2)).append(' ');
        }
      }
      try {
        statement.execute("insert into card values (1, 'twin', 0)");
      } catch (SQLException e) {
        text.append(e.getErrorCode()).append(e.getMessage());
      }
      return text.toString();
    }
  }
}
