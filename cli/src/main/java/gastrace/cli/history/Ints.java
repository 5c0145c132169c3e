package gastrace.cli.history;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A list of ints that grows a page at a time, so that growing never needs twice its size. */
public final class Ints {
  private static final int PAGE_BITS = 14;
  private static final int PAGE = 1 << PAGE_BITS;

  private int[][] pages = {new int[4]};
  private int size;

  void add(int value) {
    int page = size >>> PAGE_BITS;
    int at = size & (PAGE - 1);
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, page + 1);
      pages[page] = new int[PAGE];
    } else if (at == pages[page].length) {
      pages[page] = Arrays.copyOf(pages[page], 2 * at);
    }
    pages[page][at] = value;
    size++;
  }

  void set(int index, int value) {
    pages[index >>> PAGE_BITS][index & (PAGE - 1)] = value;
  }

  public int get(int index) {
    return pages[index >>> PAGE_BITS][index & (PAGE - 1)];
  }

  public int size() {
    return size;
  }

  public IntStream stream() {
    return IntStream.range(0, size).map(this::get);
  }

  /**
   * The first index in a range for which a test holds that, once true, stays true; else {@code to}.
   */
  static int firstWhere(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The last value that passes a test which, once false, stays false; else {@link Events#NONE}. */
  public int lastWhere(IntPredicate test) {
    int index = firstWhere(0, size, i -> !test.test(get(i))) - 1;
    return index < 0 ? Events.NONE : get(index);
  }
}
