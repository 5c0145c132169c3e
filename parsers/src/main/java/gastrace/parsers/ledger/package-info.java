/** Each prediction key's story on both sides, and the state of a match as it is replayed. */
@NullMarked
package gastrace.parsers.ledger;

import org.jspecify.annotations.NullMarked;
