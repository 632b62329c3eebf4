#include <math.h>

/* Value after yearly compounding at a percentage rate. */
double compounded_value(double principal, double percent, double years) {
    return principal * pow(1 + percent / 100, years);
}

double simple_interest(double principal, double rate, double years) { return principal * rate * years; }

/* Level payment that repays a loan. */
double loan_instalment(double amount, double rate, int periods) {
    if (periods < 1) return amount;
    if (rate == 0) return amount / periods;
    return amount * rate / (1 - pow(1 + rate, -periods));
}

/* Change as a percentage of the old value. */
double percent_change(double before, double after) { return 100 * (after - before) / before; }

double log_return(double open, double close) { return log(close / open); }

/* Compound annual growth factor. */
double yearly_growth(double start, double end, double years) { return pow(end / start, 1 / years); }

/* Tax due under three progressive bands. */
double banded_tax(double income) {
    static const double from[] = {500, 120, 20}, rate[] = {0.45, 0.3, 0.1};
    double tax = 0;
    for (int i = 0; i < 3; i++)
        if (income > from[i]) {
            tax += (income - from[i]) * rate[i];
            income = from[i];
        }
    return tax;
}

double call_payoff(double spot, double strike) { return spot > strike ? spot - strike : 0.0; }

/* Undiscounted Black price of a call, given the total volatility. */
double black_call(double forward, double strike, double vol) {
    if (forward <= 0 || strike <= 0 || vol <= 0) return NAN;
    double d1 = log(forward / strike) / vol + vol / 2;
    return 0.5 * (forward * erfc(-d1 * M_SQRT1_2) - strike * erfc((vol - d1) * M_SQRT1_2));
}

/* Economic order quantity. */
double order_quantity(double demand, double setup_cost, double holding_cost) {
    return sqrt(2 * demand * setup_cost / holding_cost);
}

/* Pay with time and a half after forty hours. */
float weekly_pay(float hours, float wage) {
    float pay = hours * wage;
    if (hours > 40) pay += (hours - 40) * wage * 0.5f;
    return pay;
}

double round_to_cents(double amount) { return round(amount * 100) / 100; }

/* Basket total with delivery, which is free from 50 up. */
double with_delivery(double basket) { return basket >= 50 ? basket : basket + 4.95; }

/* Chance that the first player wins under the Elo model. */
double elo_expectation(double own, double other) { return 1 / (1 + pow(10, (other - own) / 400)); }

int net_position(int bought, int sold) { return bought - sold; }

/* Variance of a two-asset portfolio from its risk exposures. */
double two_asset_variance(double risk1, double risk2, double rho) {
    return risk1 * risk1 + risk2 * risk2 + 2 * rho * risk1 * risk2;
}
