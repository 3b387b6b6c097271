"""Messages that a program, such as an ERP, sends to a customer. They belong to no session."""
