package io.partita.template.value;

import io.partita.base.PartitaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on two numbers: ints never overflow, and division rounds towards minus infinity. */
final class Arithmetic {
    private static final MathContext DECIMAL_CONTEXT = new MathContext(28, RoundingMode.HALF_EVEN);
    private static final MathContext QUOTIENT_CONTEXT = new MathContext(60);

    private Arithmetic() {}

    /** The result, or {@link Undefined#ABSENT} for a float with a Decimal. */
    static Object apply(PyOperator operator, @Nullable Object left, @Nullable Object right) {
        Limits.spend(operator == PyOperator.DIVIDE || operator == PyOperator.POWER ? 20 : 1);
        boolean divides =
                operator == PyOperator.DIVIDE || operator == PyOperator.FLOOR_DIVIDE || operator == PyOperator.MODULO;
        if ((divides && !Values.truthy(right))
                || (operator == PyOperator.POWER && !Values.truthy(left) && Numbers.toDouble(right) < 0)) {
            throw new PartitaException("division by zero");
        }
        boolean floating = left instanceof Double || right instanceof Double;
        if (left instanceof BigDecimal || right instanceof BigDecimal) {
            return floating ? Undefined.ABSENT : decimals(operator, Numbers.exact(left), Numbers.exact(right));
        }
        return floating
                ? floats(operator, Numbers.toDouble(left), Numbers.toDouble(right))
                : integers(operator, Numbers.toInteger(left), Numbers.toInteger(right));
    }

    private static Object integers(PyOperator operator, BigInteger left, BigInteger right) {
        return switch (operator) {
            case ADD -> Numbers.narrow(left.add(right));
            case SUBTRACT -> Numbers.narrow(left.subtract(right));
            case MULTIPLY -> Numbers.narrow(left.multiply(right));
            case DIVIDE -> quotient(left, right);
            case FLOOR_DIVIDE ->
                Numbers.narrow(left.subtract(modulo(left, right)).divide(right));
            case MODULO -> Numbers.narrow(modulo(left, right));
            case POWER -> integerPower(left, right);
        };
    }

    private static Double quotient(BigInteger left, BigInteger right) {
        double magnitude = Numbers.toDouble(new BigDecimal(left).divide(new BigDecimal(right), QUOTIENT_CONTEXT));
        return left.signum() == 0 && right.signum() < 0 ? -0.0 : magnitude;
    }

    private static BigInteger modulo(BigInteger left, BigInteger right) {
        BigInteger remainder = left.remainder(right);
        return remainder.signum() * right.signum() < 0 ? remainder.add(right) : remainder;
    }

    private static Object integerPower(BigInteger base, BigInteger exponent) {
        if (exponent.signum() < 0) {
            return power(Numbers.toDouble(base), Numbers.toDouble(exponent));
        }
        Limits.checkBits(Math.max(1, base.abs().bitLength() - 1) * exponent.doubleValue());
        return Numbers.narrow(base.pow(exponent.intValueExact()));
    }

    private static Object floats(PyOperator operator, double left, double right) {
        return switch (operator) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            case FLOOR_DIVIDE -> Math.copySign(Math.rint((left - modulo(left, right)) / right), left / right);
            case MODULO -> modulo(left, right);
            case POWER -> power(left, right);
        };
    }

    private static double modulo(double left, double right) {
        double remainder = left % right;
        if (remainder == 0) {
            return Math.copySign(0, right);
        }
        return (remainder < 0) == (right < 0) ? remainder : remainder + right;
    }

    private static double power(double base, double exponent) {
        double result = Math.pow(base, exponent);
        if (!Double.isFinite(result) && Double.isFinite(base) && Double.isFinite(exponent)) {
            throw new PartitaException("the power is too large, or not a real number");
        }
        return result;
    }

    private static Object decimals(PyOperator operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case ADD -> left.add(right, DECIMAL_CONTEXT);
            case SUBTRACT -> left.subtract(right, DECIMAL_CONTEXT);
            case MULTIPLY -> left.multiply(right, DECIMAL_CONTEXT);
            case DIVIDE -> left.divide(right, DECIMAL_CONTEXT);
            case FLOOR_DIVIDE -> left.divide(right, 0, RoundingMode.DOWN);
            case MODULO ->
                left.remainder(right).setScale(Math.max(left.scale(), right.scale()), RoundingMode.UNNECESSARY);
            case POWER -> {
                if (right.stripTrailingZeros().scale() > 0) {
                    throw new PartitaException("a Decimal can only be raised to a whole power; add '| float'");
                }
                Limits.checkBits(right.abs().doubleValue());
                Limits.spend(100);
                yield left.pow(right.intValue(), DECIMAL_CONTEXT);
            }
        };
    }
}
