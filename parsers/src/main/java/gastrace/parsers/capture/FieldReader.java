package gastrace.parsers.capture;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cursor in one capture line. Each call takes one value as one of the capture's types, and throws
 * {@link MalformedEvent} if it is another.
 */
interface FieldReader {
  /** Moves to the value of the open object's next field. Null at the object's end. */
  @Nullable Field nextField() throws IOException;

  /** Opens the value if it is an object. */
  boolean opensObject();

  /** Opens the value if it is a list. */
  boolean opensList();

  /** Moves to the open list's next value. False at the list's end. */
  boolean nextItem() throws IOException;

  boolean isNull();

  boolean isFlag();

  /** A string, or a number used as an id. */
  String text(Field field) throws IOException;

  double number(Field field) throws IOException;

  long whole(Field field) throws IOException;

  long handle() throws IOException;

  boolean flag(Field field) throws IOException;

  /** An object's members, each as JSON text. Any other value is one member named "value". */
  Map<String, String> members() throws IOException;

  void skipValue() throws IOException;

  /** After a wrong value, moves past what is left of the line's own field that held it. */
  void recover() throws IOException;

  default int whole(Field field, int least, int most) throws IOException {
    long value = whole(field);
    if (value < least || value > most) {
      throw new MalformedEvent(
          field.quoted() + " is " + value + ", outside " + least + " to " + most);
    }
    return (int) value;
  }

  /** A list of strings; a lone string is a list of one. */
  default List<String> texts(Field field) throws IOException {
    if (!opensList()) {
      return List.of(text(field));
    }
    List<String> values = new ArrayList<>(2);
    while (nextItem()) {
      values.add(text(field));
    }
    return values;
  }
}
