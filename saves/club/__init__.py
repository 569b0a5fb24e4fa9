"""The club's database: accounts, codes, chat and results. It lies beside the saves."""
