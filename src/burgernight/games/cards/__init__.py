"""Big Fat Burger, by Mikołaj Białko, Michał Dzięgiel and Michał Ociepka."""
